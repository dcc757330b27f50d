from sweeper.ui.kit.events import Mouse as Mouse
