"""The dialogs that serve both games."""
