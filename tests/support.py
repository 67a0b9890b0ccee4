"""What several test files need."""

import html
import json
import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from markupsafe import Markup

import statreport as sr
from statreport.cli import main
from statreport.core.language import speaking
from statreport.formats.html import composed
from statreport.formats.pictures import Pictures

ROOT = Path(__file__).parents[1]

needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


def needs_libreoffice(program):
    """Writer and Calc are installed apart, and each brings a command of its own."""
    office = shutil.which("soffice")
    found = office and any(Path(office).resolve().parent.glob(f"s{program}*"))
    return pytest.mark.skipif(not found, reason=f"LibreOffice {program} is not installed")


_R_DUMP = """
invisible(capture.output(source(commandArgs(TRUE)[1])))
for (key in names(results)) {
  table <- as.data.frame(results[[key]])
  table <- table[vapply(table, function(column) is.numeric(column) || is.logical(column), TRUE)]
  write.csv(data.matrix(table) + 0, file.path(commandArgs(TRUE)[2], paste0(key, ".csv")), row.names = FALSE)
}
"""


def sample(name):
    """A data file from examples/ or tests/data/."""
    return next(path for path in (ROOT / "examples" / name, ROOT / "tests/data" / name) if path.exists())


def command(*arguments):
    """Run the command line in this process, and return its exit status."""
    return main([str(argument) for argument in arguments])


def written(report, form):
    file = BytesIO()
    report.writer(form)(file)
    return file.getvalue()


def only_the_data(frame, folder, **options):
    """A report whose one table is the whole frame."""
    (folder / "analyses").mkdir()
    template = '{% block body %}{{ table("data") }}{% endblock %}{% block methods %}{% endblock %}'
    (folder / "analyses" / "describe.html").write_text(template)
    return sr.Report(sr.describe(frame), detail="full", omit=["findings", "conclusion"], templates=folder, **options)


def is_level(letter):
    """Of a letter that pdfplumber has found."""
    return abs(letter["matrix"][1]) < 1e-3 * abs(letter["matrix"][0])


def text_only(report):
    """The report's HTML without its pictures, which take most of the time."""
    with speaking(report.options.language):
        return composed(report.document, _NoPictures(None)).html


class _NoPictures(Pictures):
    def slot(self, key, picture, description):
        return Markup('<svg role="img" aria-label="{}"></svg>').format(description)


def json_tables(content):
    tables = json.loads(content)["tables"]
    return {key: pd.DataFrame(t["values"], t["rows"], t["columns"]) for key, t in tables.items()}


def r_tables(report, folder):
    """The numeric columns of each table that the report's R script computes, by key."""
    report.save(folder / "analysis.R")
    (folder / "dump.R").write_text(_R_DUMP)
    run = subprocess.run(["Rscript", folder / "dump.R", folder / "analysis.R", folder], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return {path.stem: pd.read_csv(path) for path in folder.glob("*.csv")}


def with_signs_of(reference, columns):
    """The columns, each turned to point the way of the reference's."""
    columns = np.asarray(columns, dtype=float)
    return columns * np.where(np.einsum("ij,ij->j", columns, np.asarray(reference, dtype=float)) < 0, -1, 1)


def correlated(seed, cases=40, variables=5):
    """A random table with two latent factors."""
    random = np.random.default_rng(seed)
    values = random.normal(size=(cases, 2)) @ random.normal(size=(2, variables)) + random.normal(
        size=(cases, variables)
    )
    return pd.DataFrame(values, [f"case {i}" for i in range(cases)], [f"v{j}" for j in range(variables)])


def with_correlations(matrix, cases, seed=0):
    """Normal-looking data whose sample correlations are exactly these, with means 0 and variances 1."""
    noise = np.random.default_rng(seed).normal(size=(cases, len(matrix)))
    white = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(cases - 1)
    return pd.DataFrame(white @ np.linalg.cholesky(matrix).T, columns=[f"v{j}" for j in range(len(matrix))])


def said(result, topic):
    """A result's findings on a topic, as the analysis words them."""
    return " ".join(map(str, sr.Report(result).document.chapters[0].findings(topic)))


def paragraphs(page):
    """A page's paragraphs as plain text, by their keys."""
    found = re.findall(r'<(p|li)\b[^>]* data-key="([^"]+)">(.*?)</\1>', page, re.DOTALL)
    return {key: " ".join(html.unescape(re.sub("<[^>]*>", "", text)).split()) for _tag, key, text in found}


def equicorrelated(random, cases, variables, r=0.4):
    """Standard normal variables, every two of which have the correlation r."""
    return np.sqrt(r) * random.normal(size=(cases, 1)) + np.sqrt(1 - r) * random.normal(size=(cases, variables))
