"""Models compared fairly on a team's own labels. Nothing here is on the serving path."""
