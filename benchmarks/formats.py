"""Times every format against HTML, each as a whole command. For Word and XLSX the goal is at most twice its time.

python benchmarks/formats.py [RUNS [PART OF A ROW'S NAME]]
"""

import sys
import tempfile
from pathlib import Path

from measuring import EXAMPLES, STATREPORT, grouped_table, medians, print_row, survey_table

FORMATS = {
    "HTML": ["-o", "report.html"],
    "PDF": ["-o", "report.pdf"],
    "by PlutoPrint": ["-o", "report.pdf", "--pdf-engine", "plutoprint"],
    "Word": ["-o", "report.docx"],
    "XLSX": ["-o", "report.xlsx"],
    "JSON": ["-o", "report.json"],
    "text": ["-o", "report.txt"],
    "R": ["-o", "report.R"],
    "PNG figures": ["--figures", "figures", "--figure-format", "png"],
}


def main(runs=3, wanted=""):
    with tempfile.TemporaryDirectory() as name:
        folder, countries = Path(name), EXAMPLES / "countries1979.csv"
        jobs = {
            "26 x 9": [countries],
            "26 x 9, `--detail full --explain`": [countries, "--detail", "full", "--explain"],
            "survey, 200 x 15": [survey_table(folder, 200)],
            "survey, 2,000 x 15": [survey_table(folder, 2000)],
            "10,000 x 20": [grouped_table(folder, 10_000, 20)],
            "100,000 x 20": [grouped_table(folder, 100_000, 20)],
        }
        print(f"Seconds, the median of {runs} runs, and in brackets the ratio to HTML.\n")
        print_row("whole exploration", *FORMATS, header=True)
        for job in (job for job in jobs if wanted in job):
            commands = [[*STATREPORT, *jobs[job], *output] for output in FORMATS.values()]
            html, *others = (seconds for seconds, _megabytes in medians(commands, folder, int(runs)))
            print_row(job, f"{html:.2f}", *(f"{seconds:.2f} ({seconds / html:.1f})" for seconds in others))


if __name__ == "__main__":
    main(*sys.argv[1:])
