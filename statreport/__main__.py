from statreport.cli import run

run()
