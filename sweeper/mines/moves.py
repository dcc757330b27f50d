from sweeper.mines.game import Kind as Kind
