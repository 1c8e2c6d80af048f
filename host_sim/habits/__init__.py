"""`rps habits`: how a player could be beaten."""
