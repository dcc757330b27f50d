"""The Drills window and Practise My Mistakes."""
