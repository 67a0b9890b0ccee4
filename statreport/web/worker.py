"""A worker process: pickled jobs come in on standard input, and their events go out, each job's closed by None."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress

from statreport.plots.painter import painted_by
from statreport.web.picture_cache import PictureCache


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server answers Ctrl-C, and stops this process
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not get between the events

    def send(event: object) -> None:
        pickle.dump(event, answers)
        answers.flush()

    pictures = PictureCache()  # first, so that its process loads matplotlib while this one loads the rest
    gc.disable()
    from statreport.web.job_runner import JobRunner, warm_up

    warm_up()
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    gc.enable()
    runner = JobRunner(send)
    with painted_by(pictures), suppress(EOFError, OSError):  # the server has gone
        while True:
            runner.do(pickle.load(sys.stdin.buffer))
            send(None)
            pictures.clear()


if __name__ == "__main__":
    main()
    os._exit(0)
