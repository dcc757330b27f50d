"""The windows in which skins are chosen, added and edited."""
