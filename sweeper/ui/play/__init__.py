"""What the screens of both games share: the session, the footer and the playback."""
