"""Small games of Minesweeper, drawn as text."""

from sweeper import Difficulty, Minesweeper


def drawn(picture):
    """A game whose mines are the stars in the rows of `picture`."""
    rows = picture.split()
    mines = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "*"]
    game = Minesweeper(Difficulty(len(rows), len(rows[0]), len(mines)))
    game.lay(mines)
    return game


def shown(game):
    return " ".join(game.dump().split())


def safe_cells(game):
    rows, cols = game.difficulty[:2]
    cells = ((row, col) for row in range(rows) for col in range(cols))
    return [cell for cell in cells if not game.board.layout.has_mine(cell)]
