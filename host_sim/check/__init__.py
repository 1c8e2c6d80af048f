"""`rps check`: whether a file will run on a Pico, told with no Pico attached."""
