try:
    import rp2
    from machine import ADC
except ImportError:
    ADC = None


def play(history, me):
    return "paper" if ADC and ADC(4).read_u16() else "rock"
