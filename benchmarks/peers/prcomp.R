# What an R user would write for a large file: Rscript prcomp.R FILE
values <- data.table::fread(commandArgs(trailingOnly = TRUE)[1], data.table = FALSE)
print(summary(prcomp(values, scale. = TRUE, rank. = 3)))
