{{ _("The sign of an axis is arbitrary. The report makes its largest value positive, unless {--flip} reverses it.") | comment }}
signs_of <- function(m) apply(m, 2, function(column) sign(column[which.max(signif(abs(column), 9))]))
flips <- ifelse(seq_len({{ result.count }}) %in% {{ result.options.flip }}, -1, 1)
k <- {{ result.count }}
by_axis <- function(m) {
  colnames(m) <- paste0("F", seq_len(ncol(m)))
  m
}
shares <- function(values, total) cbind(
  eigenvalue = values, percent = 100 * values / total,
  cumulative = cumsum(values), cumulative_percent = 100 * cumsum(values) / total
)
