import subprocess
import sys

# Presses Ctrl-C when a worker exists, and has not yet been told what to run.
INTERRUPTED_START = """
import os, signal, threading, time
from multiprocessing import util
from golfkit.squeezing.workers import workers

def spawn_and_interrupt(path, words, descriptors, spawn=util.spawnv_passfds):
    process = spawn(path, words, descriptors)
    if "--multiprocessing-fork" in words:
        os.killpg(0, signal.SIGINT)
        time.sleep(0.1)
    return process

util.spawnv_passfds = spawn_and_interrupt
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=threading.Event().wait, daemon=True).start()  # As a judge has.
try:
    with workers(1):
        time.sleep(60)
except KeyboardInterrupt:
    print("interrupted")
"""


def test_ctrl_c_while_a_worker_starts_gives_no_traceback():
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_START],
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=60,
    )
    assert (done.stdout, done.stderr) == ("interrupted\n", "")
