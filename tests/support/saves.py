"""The files that a closed window leaves behind."""

from sweeper.engines import game_from_record
from sweeper.storage.players import FIRST, sign
from sweeper.storage.saves import SaveFile, SaveFolder, Slot, Snapshot

SLOT = Slot(FIRST.key, "mines")


def snapshot(record, count=None, now=None, slot=SLOT):
    return Snapshot(slot, dict(record.header), len(record.moves[:count]), now)


def leave_file(home, record, player=FIRST):
    """Returns the file's path."""
    sign(record, player)
    folder, game = SaveFolder(home), game_from_record(record)
    now = None if game.over or game.paused else game.now
    SaveFile(folder, game).save(snapshot(record, now=now, slot=Slot(player.key, record.game)))
    (path,) = folder.own().glob("*.sweep")
    folder.close()
    return path
