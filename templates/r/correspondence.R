{% include "r/axes.R" %}
P <- N / sum(N)
row_mass <- rowSums(P)
column_mass <- colSums(P)
decomposed <- svd((P - row_mass %o% column_mass) / sqrt(row_mass %o% column_mass))
inertia <- decomposed$d[seq_len({{ result.eigenvalues | length }})]^2
report("eigenvalues", shares(inertia, sum(inertia)))
column_standard <- decomposed$v[, 1:k, drop = FALSE] / sqrt(column_mass)
column_standard <- column_standard %*% diag(signs_of(column_standard) * flips, k)
row_standard <- (P / row_mass) %*% column_standard %*% diag(1 / sqrt(inertia[1:k]), k)
{{ _("A point is the average of the other side's standard coordinates, weighted by its profile.") | comment }}
place <- function(counts, standard) by_axis(counts %*% standard / rowSums(counts))
overview <- function(counts, standard, average, mass = NULL) {
  f <- place(counts, standard)
  distance <- colSums((t(counts / rowSums(counts)) - average)^2 / average)
  cos2 <- f^2 / distance
  colnames(cos2) <- paste0("cos2_", colnames(f))
  if (is.null(mass)) return(cbind(f, quality = rowSums(cos2), cos2))
  contribution <- 100 * mass * sweep(f^2, 2, inertia[1:k], "/")
  colnames(contribution) <- paste0("contribution_", colnames(f))
  cbind(f, mass = mass, quality = rowSums(cos2), inertia = 100 * mass * distance / sum(inertia), contribution, cos2)
}
