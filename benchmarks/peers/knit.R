# Knits exploration.Rmd in the current folder: Rscript knit.R FILE html|pdf
given <- commandArgs(trailingOnly = TRUE)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
invisible(file.copy(file.path(dirname(script), "exploration.Rmd"), ".", overwrite = TRUE))
style <- switch(given[2], html = rmarkdown::html_document(mathjax = NULL), pdf = rmarkdown::pdf_document(dev = "cairo_pdf"))
Sys.setlocale("LC_CTYPE", "C.UTF-8")
rmarkdown::render("exploration.Rmd", style, params = list(file = given[1]), quiet = TRUE)
