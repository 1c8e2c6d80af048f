"""Plays a league: finds who plays, referees the matches, and reports the results."""
