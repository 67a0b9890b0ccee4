"""What a worker process runs. The server imports this too, so the heavy libraries are loaded only in `prepare`."""

from functools import cache
from typing import TYPE_CHECKING

from statreport.core.handoff import helped_by, new_thread
from statreport.core.process import tell_parent
from statreport.plots.painter import Painter
from statreport.web.picture_cache import PictureCache

if TYPE_CHECKING:
    from statreport.web.job import Job
    from statreport.web.job_runner import JobRunner


@cache
def prepare() -> tuple["JobRunner", PictureCache]:
    pictures = PictureCache(Painter())  # first, so that its process loads matplotlib while this one loads the rest
    from statreport.web.job_runner import JobRunner, warm_up

    warm_up()
    return JobRunner(tell_parent), pictures


def do(job: "Job") -> None:
    runner, pictures = prepare()
    with helped_by({"background": new_thread, "drawing": pictures.submit, "typesetting": pictures.painter.submit}):
        runner.do(job)
    pictures.clear()
