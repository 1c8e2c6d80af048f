"""`rps check`: what would stop a file on a Pico, found with no Pico attached."""
