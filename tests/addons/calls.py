"""Lists calls of each stand-in, and what a Pico gives for each: a value, a type or an error.

tests/chip/test_stand_ins.py makes them on the chip, and test_stand_ins.py here on the PC. They run
in this order, in one file.
"""

import ast

_TOP = """
import micropython, os, random, time
from machine import ADC, PWM, Pin, Timer
def told(call):
    try:
        return repr(call())
    except OSError as error:
        return "OSError " + str(error.errno)
    except ValueError:
        return "ValueError"
    except TypeError:
        return "TypeError"
    except OverflowError:
        return "OverflowError"
    except IndexError:
        return "IndexError"
    except AttributeError:
        return "AttributeError"
    except RuntimeError:
        return "RuntimeError"
def timer(*number, **keywords):
    made = Timer(*number, **keywords)
    made.deinit()
    return str(made)
def rings(ms, **keywords):
    rung = []
    made = Timer(callback=rung.append, **keywords)
    time.sleep_ms(ms)
    made.deinit()
    time.sleep_ms(ms)
    return [one is made for one in rung]
def at_once(count):
    made = []
    try:
        for _ in range(count):
            made.append(Timer(period=9000))
    finally:
        for one in made:
            one.deinit()
def scheduled(count):
    done = []
    def in_a_callback(_):
        done.append(told(lambda: len([micropython.schedule(id, 0) for _ in range(count)])))
    micropython.schedule(in_a_callback, None)
    for _ in range(20):
        time.sleep_ms(1)
    return done
def took_ms(sleep, length):
    began = time.ticks_us()
    for _ in range(10):
        sleep(length)
    return (time.ticks_diff(time.ticks_us(), began) + 5000) // 10000
def kind(thing):
    return type(thing).__name__
def kinds(things):
    return [kind(things), len(things), sorted({kind(one) for one in things})]
def write(name, text, mode="w"):
    with open(name, mode) as file:
        return file.write(text)
def read(name):
    with open(name) as file:
        return file.read()
led, key, wave = Pin(20, Pin.OUT), Pin(21, Pin.IN, Pin.PULL_UP), PWM(Pin(22))
"""

CALLS = {
    "Pin": [
        ("Pin.IN, Pin.OUT, Pin.OPEN_DRAIN, Pin.ALT", "(0, 1, 2, 3)"),
        ("Pin.PULL_UP, Pin.PULL_DOWN, Pin.IRQ_FALLING, Pin.IRQ_RISING", "(1, 2, 4, 8)"),
        ("Pin.ALT_SPI, Pin.ALT_UART, Pin.ALT_I2C, Pin.ALT_PWM, Pin.ALT_SIO", "(1, 2, 3, 4, 5)"),
        ("Pin.ALT_PIO0, Pin.ALT_PIO1, Pin.ALT_GPCK, Pin.ALT_USB", "(6, 7, 8, 9)"),
        ("Pin.PULL_NONE", "AttributeError"),
        ("Pin.IRQ_LOW_LEVEL", "AttributeError"),
        ("kind(led), kind(Pin('LED')), kind(Pin('GP20')), kind(Pin(led))", repr(("Pin",) * 4)),
        ("kind(Pin.board.GP20), kind(Pin.board.LED), kind(Pin.cpu.GPIO20)", repr(("Pin",) * 3)),
        ("Pin(20) == led, Pin(21) == led, {led: 1}[Pin(20)]", "(True, False, 1)"),
        ("Pin(20) is led, Pin('GP20') is led, Pin(21) is led", "(True, True, False)"),
        ("led, key", "(Pin(GPIO20, mode=OUT), Pin(GPIO21, mode=IN, pull=PULL_UP))"),
        ("Pin(18)", "Pin(GPIO18, mode=ALT, pull=PULL_DOWN, alt=31)"),
        ("Pin(18, Pin.IN)", "Pin(GPIO18, mode=IN)"),
        ("Pin(18, Pin.OPEN_DRAIN, 3)", "Pin(GPIO18, mode=OPEN_DRAIN, pull=PULL_UP|PULL_DOWN)"),
        ("Pin(18, Pin.ALT, alt=Pin.ALT_I2C)", "Pin(GPIO18, mode=ALT, alt=I2C)"),
        ("Pin(22)", "Pin(GPIO22, mode=ALT, pull=PULL_DOWN, alt=PWM)"),
        ("ADC(28) and Pin(28)", "Pin(GPIO28, mode=ALT, alt=31)"),
        ("Pin(30)", "ValueError"),
        ("Pin(-1)", "ValueError"),
        ("Pin('20')", "ValueError"),
        ("Pin('led')", "ValueError"),
        ("Pin(20.0)", "ValueError"),
        ("Pin()", "TypeError"),
        ("Pin(id=20)", "TypeError"),
        ("Pin(20, 'out')", "TypeError"),
        ("Pin(21, Pin.IN, 'up')", "TypeError"),
        ("Pin(20, Pin.OUT, None, 1)", "TypeError"),
        ("Pin(20, Pin.OUT, level=1)", "TypeError"),
        ("Pin(20, mode=Pin.OUT, pull=None, value=1).value()", "1"),
        ("Pin(20, Pin.OUT).value()", "1"),
        ("kind(Pin(19, Pin.ALT, alt=Pin.ALT_PWM))", "'Pin'"),
        ("led.off(), led.value(), led.on(), led()", "(None, 0, None, 1)"),
        ("led.low(), led(), led.high(), led()", "(None, 0, None, 1)"),
        ("led.toggle(), led(), led.value('on'), led()", "(None, 0, None, 1)"),
        ("led.value(None), led(), led(True), led()", "(None, 0, None, 1)"),
        ("led.value(level=1)", "TypeError"),
        ("led.value(1, 0)", "TypeError"),
        ("led.on(1)", "TypeError"),
        ("led.init(Pin.OUT, value=0), led()", "(None, 0)"),
        ("led.mode()", "AttributeError"),
        ("key.irq().flags()", "0"),
        ("key.irq(handler=id, trigger=Pin.IRQ_RISING, hard=False).trigger()", "8"),
        ("key.irq().trigger(), key.irq(None).trigger()", "(8, 12)"),
        ("key.irq(callback=id)", "TypeError"),
        ("key.irq(id, 'rising')", "TypeError"),
    ],
    "PWM": [
        ("kind(wave), wave.freq(), wave.duty_u16(), wave.duty_ns()", "('PWM', 0, 0, 0)"),
        ("wave.freq(2000), wave.freq()", "(None, 2000)"),
        ("wave.duty_u16(13107), wave.duty_u16(), wave.duty_ns()", "(None, 13107, 100000)"),
        ("wave.duty_ns(200000), wave.duty_ns(), wave.duty_u16()", "(None, 200000, 26214)"),
        ("wave.duty_u16(70000), wave.duty_u16()", "(None, 65535)"),
        ("wave.init(freq=4000, duty_u16=13107), wave.freq()", "(None, 4000)"),
        ("PWM(Pin(22), freq=2000, duty_u16=13107).duty_u16()", "13107"),
        ("PWM(22, 2000, duty_ns=100000, invert=False).duty_u16()", "13107"),
        ("PWM(Pin(22), freq=440, duty=512)", "TypeError"),
        ("PWM(Pin(22), 440, 512)", "TypeError"),
        ("PWM(Pin(22), freq=440.0)", "TypeError"),
        ("PWM(Pin(22), freq=None)", "TypeError"),
        ("PWM(dest=Pin(22))", "TypeError"),
        ("PWM(30)", "ValueError"),
        ("wave.freq(7)", "ValueError"),
        ("wave.freq(261.6)", "TypeError"),
        ("wave.freq(hz=440)", "TypeError"),
        ("wave.duty_u16(0.5)", "TypeError"),
        ("wave.duty_u16(None)", "TypeError"),
        ("wave.duty_ns(0.5)", "TypeError"),
        ("wave.duty(512)", "AttributeError"),
        ("wave.deinit()", "None"),
    ],
    "ADC": [
        ("{kind(ADC(one)) for one in (0, 3, 4, 26, 29, 'GP27', Pin(28))}", "{'ADC'}"),
        ("ADC.CORE_TEMP, kind(ADC(4).read_u16()), kind(ADC(26).read_u16())", "(4, 'int', 'int')"),
        ("ADC(5)", "ValueError"),
        ("ADC(-1)", "ValueError"),
        ("ADC(22)", "ValueError"),
        ("ADC(30)", "ValueError"),
        ("ADC(Pin(19))", "ValueError"),
        ("ADC(26.0)", "ValueError"),
        ("ADC('26')", "ValueError"),
        ("ADC(None)", "ValueError"),
        ("ADC()", "TypeError"),
        ("ADC(id=26)", "TypeError"),
        ("ADC(26, 1)", "TypeError"),
        ("ADC(26, atten=3)", "TypeError"),
        ("ADC(26).read_u16(1)", "TypeError"),
        ("ADC(26).read()", "AttributeError"),
        ("ADC(26).read_uv()", "AttributeError"),
        ("ADC(26).deinit()", "AttributeError"),
        ("ADC.ATTN_11DB", "AttributeError"),
    ],
    "Timer": [
        ("Timer.ONE_SHOT, Timer.PERIODIC", "(0, 1)"),
        ("kind(Timer()), kind(Timer(-1))", "('Timer', 'Timer')"),
        ("Timer(0)", "ValueError"),
        ("Timer(None)", "TypeError"),
        ("Timer(-1.0)", "TypeError"),
        ("Timer(id=-1)", "TypeError"),
        ("Timer(-1, Timer.PERIODIC)", "TypeError"),
        ("timer()", "'Timer(mode=ONE_SHOT, tick_hz=1000000, period=0)'"),
        ("timer(mode=0, period=0)", "'Timer(mode=ONE_SHOT, tick_hz=1000000, period=1)'"),
        ("timer(period=5, tick_hz=100)", "'Timer(mode=PERIODIC, tick_hz=1000000, period=50000)'"),
        ("timer(-1, period=7, freq=None, hard=True).split()[-1]", "'period=7000)'"),
        ("timer(period=0.5)", "TypeError"),
        ("timer(period=None)", "TypeError"),
        ("timer(period=2**31)", "OverflowError"),
        ("timer(period=9, tick_hz=0.5)", "TypeError"),
        ("timer(freq='1')", "TypeError"),
        ("timer(mode='periodic')", "TypeError"),
        ("timer(period=9, handler=id)", "TypeError"),
        ("Timer().init(Timer.PERIODIC)", "TypeError"),
        ("Timer().deinit(), Timer().init(mode=0, period=1)", "(None, None)"),
        ("Timer().deinit(1)", "TypeError"),
        ("Timer().value()", "AttributeError"),
        ("rings(35, period=10)", "[True, True, True]"),
        ("rings(35, period=10, mode=Timer.ONE_SHOT)", "[True]"),
        ("rings(9), rings(9, period=-1)", "([], [])"),
        ("at_once(16)", "None"),
        ("at_once(17)", "OSError 12"),
    ],
    "Timer by freq": [
        ("timer(freq=2.5, period=1)", "'Timer(mode=PERIODIC, tick_hz=1000000, period=400000)'"),
        ("rings(25, freq=100)", "[True, True]"),
    ],
    "micropython": [
        ("micropython.alloc_emergency_exception_buf(100)", "None"),
        ("micropython.alloc_emergency_exception_buf('100')", "TypeError"),
        ("micropython.schedule(id)", "TypeError"),
        ("scheduled(8), scheduled(9)", "(['8'], ['RuntimeError'])"),
    ],
    "time": [
        ("took_ms(time.sleep, 0.0009), took_ms(time.sleep, 0.0029)", "(0, 2)"),
        ("kinds([time.time(), time.time_ns()])", "['list', 2, ['int']]"),
        ("kinds([time.ticks_ms(), time.ticks_us()])", "['list', 2, ['int']]"),
        ("kinds(time.localtime())", "['tuple', 8, ['int']]"),
        ("kinds(time.gmtime())", "['tuple', 8, ['int']]"),
        ("time.gmtime(1700000000)", "(2023, 11, 14, 22, 13, 20, 1, 318)"),
        ("time.mktime(time.localtime(1700000000))", "1700000000"),
        ("time.localtime().tm_hour", "AttributeError"),
        ("time.mktime((2023, 11, 14))", "TypeError"),
        ("time.sleep(0.001), time.sleep_ms(1), time.sleep_us(1)", "(None, None, None)"),
        ("time.sleep_ms(-1)", "None"),
        ("time.sleep('1')", "TypeError"),
        ("time.sleep(seconds=0)", "TypeError"),
        ("time.sleep_ms(0.5)", "TypeError"),
        ("time.sleep_us(0.5)", "TypeError"),
        ("time.ticks_add(2**30 - 1, 2), time.ticks_add(0, -1)", "(1, 1073741823)"),
        ("time.ticks_diff(1, 2**30 - 1), time.ticks_diff(0, 5)", "(2, -5)"),
        ("time.ticks_add(0, 2**29)", "OverflowError"),
        ("time.ticks_add(0, 0.5)", "TypeError"),
        ("time.ticks_ms(1)", "TypeError"),
        ("time.monotonic()", "AttributeError"),
    ],
    "random": [
        ("kind(random.random()), kind(random.uniform(1, 2))", "('float', 'float')"),
        ("kind(random.getrandbits(32)), random.getrandbits(0)", "('int', 0)"),
        ("random.getrandbits(33)", "ValueError"),
        ("random.getrandbits(-1)", "ValueError"),
        ("random.randint(2, 2), random.randrange(1), random.randrange(5, 6, 3)", "(2, 0, 5)"),
        ("random.randint(2, 1)", "ValueError"),
        ("random.randrange(0)", "ValueError"),
        ("random.randint(1, 3.0)", "TypeError"),
        ("random.randrange(3.0)", "TypeError"),
        ("random.randint(0, 2**32)", "OverflowError"),
        ("random.randint(a=1, b=3)", "TypeError"),
        ("random.randrange(0, 9, step=3)", "TypeError"),
        ("random.choice('r'), random.choice([1]), random.choice(range(1))", "('r', 1, 0)"),
        ("random.choice([])", "IndexError"),
        ("random.choice({1})", "TypeError"),
        ("random.seed(5), random.seed(), random.seed(None)", "(None, None, None)"),
        ("random.seed(2**40)", "None"),
        ("random.seed('Ada')", "TypeError"),
        ("random.seed(0.5)", "TypeError"),
        ("random.shuffle([])", "AttributeError"),
    ],
    "os": [
        ("kind(os.getcwd()), kind(os.listdir()), kind(os.urandom(1))", "('str', 'list', 'bytes')"),
        ("os.mkdir('/box'), os.listdir('box')", "(None, [])"),
        ("os.mkdir('box')", "OSError 17"),
        ("os.mkdir('none/box')", "OSError 2"),
        ("os.mkdir('crate', 511)", "TypeError"),
        ("write('box/a', 'one'), write('/box/a', '+', 'a'), read('box/a')", "(3, 1, 'one+')"),
        ("len(os.stat('box/a')), os.stat('box/a')[6]", "(10, 4)"),
        ("os.stat('box/a')[0] & 0xC000, os.stat('box')[0] & 0xC000", "(32768, 16384)"),
        ("os.stat('box/a').st_size", "AttributeError"),
        ("write('box/b', 'two'), os.rename('box/b', 'box/a'), read('box/a')", "(3, None, 'two')"),
        ("os.rename(src='none', dst='other')", "TypeError"),
        ("os.chdir('box'), os.listdir(), read('a'), os.chdir('..')", "(None, ['a'], 'two', None)"),
        ("read(os.getcwd() + '/box/a')", "'two'"),
        ("read('none')", "OSError 2"),
        ("write('none/a', '')", "OSError 2"),
        ("os.stat('none')", "OSError 2"),
        ("os.listdir('none')", "OSError 2"),
        ("os.chdir('none')", "OSError 2"),
        ("os.remove('none')", "OSError 2"),
        ("os.rename('none', 'other')", "OSError 2"),
        ("os.remove('box/a'), os.rmdir('box'), 'box' in os.listdir('/')", "(None, None, False)"),
        ("os.path", "AttributeError"),
    ],
}

EXPECTED = {call: answer for calls in CALLS.values() for call, answer in calls}


def program(calls=EXPECTED):
    return _TOP + "".join(f"print([{call!r}, told(lambda: ({call}))])\n" for call in calls)


def answers(printed):
    """Return the result of each call, from the output of the program that makes them."""
    return dict(ast.literal_eval(line) for line in printed.splitlines())
