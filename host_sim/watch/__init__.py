"""`rps watch`: a real Pico, on the simulator's screen."""
