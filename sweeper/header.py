from sweeper.game import add_help as add_help
