"""Print what ms_toollib makes of some .evf files. It runs apart, as a bad file can abort it."""

import json
import sys

import ms_toollib

for path in sys.argv[1:]:
    video = ms_toollib.EvfVideo(path)
    video.parse()
    video.analyse()
    video.current_time = 1e9
    board = enumerate(video.board)
    facts = {
        "mines": [[r, c] for r, row in board for c, number in enumerate(row) if number == -1],
        "time_ms": video.rtime_ms,
        "won": video.is_completed,
        "bbbv": video.bbbv,
        "solved": video.bbbv_solved,
        "clicks": [video.left, video.right, video.double],
        "program": video.software,
        "player": video.player_identifier,
    }
    print(json.dumps(facts), flush=True)
