"""What the buzzer can play. A tune is its notes, each as (hertz, milliseconds). 0 Hz is a rest."""

C5, E5, G5, C6 = 523, 659, 784, 1047

DRAWN = ((E5, 80), (0, 50), (E5, 80))
WON = ((G5, 80), (C6, 160))
LOST = ((392, 120), (262, 240))
ROUNDS = (DRAWN, WON, LOST)  # by outcome

END = ((C5, 120), (E5, 120), (G5, 120), (C6, 240), (0, 60), (G5, 120), (C6, 360))
