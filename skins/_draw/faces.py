"""The four moods of the new-game button."""

from .drawing import Drawing

MOODS = ("ready", "press", "won", "lost")


def features(face: Drawing, mood: str, ink: str, line: float) -> None:
    """Eyes and a mouth, for a head of radius 7.5 in the middle of the drawing."""
    if mood == "ready":
        for x in (5.5, 10.5):
            face.disc(x, 6.4, 0.9, ink, tall=1.35)
        face.stroke("M4.7 9.9 C6.1 12.6 9.9 12.6 11.3 9.9", ink, line)
    elif mood == "press":
        for x in (5.4, 10.6):
            face.disc(x, 6.3, 1.65, "#ffffff", tall=1.12)
            face.disc(x, 6.5, 0.9, ink, tall=1.1)
        face.disc(8, 11.3, 1.35, ink, tall=1.2)
    elif mood == "won":
        face.stroke("M1.5 5.5 L14.5 5.5", ink, 0.8)
        for x in (2.9, 8.9):
            face.shape(
                f"M{x} 5.2 L{x + 4.2} 5.2 C{x + 4.2} 7.4 {x + 3.6} 8.2 {x + 2.1} 8.2"
                f" C{x + 0.6} 8.2 {x} 7.4 {x} 5.2",
                ink,
                grow=0.35,
            )
            face.stroke(f"M{x + 0.9} 6.7 L{x + 1.8} 5.7", "#ffffff90", 0.5)
        face.shape("M4.9 10.3 L11.1 10.3 C10.5 13.9 5.5 13.9 4.9 10.3", ink, grow=0.3)
        face.shape("M5.4 10.5 L10.6 10.5 L10.2 11.4 L5.8 11.4", "#ffffff")
    else:
        for x in (4.3, 9.5):
            face.stroke(f"M{x} 5.3 L{x + 2.2} 7.5 M{x + 2.2} 5.3 L{x} 7.5", ink, line * 0.9)
        face.stroke("M5.3 11.9 C6.5 9.8 9.5 9.8 10.7 11.9", ink, line)
