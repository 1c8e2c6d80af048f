"""Has what a duel needs: a thread for each player, and history entries that can be shared."""
