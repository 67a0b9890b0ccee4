{{ _("The sign of an axis is arbitrary. The report makes its largest value positive, unless {--flip} reverses it.") | comment }}
turns <- function(loadings) {
  largest <- apply(loadings, 2, function(column) column[which.max(signif(abs(column), 9))])
  sign(largest) * ifelse(seq_along(largest) %in% {{ result.options.flip }}, -1, 1)
}
