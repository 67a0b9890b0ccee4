{% set options = result.options %}
{% include "r/axes.R" %}
{% if options.correlation == "polychoric" %}
bivariate <- function(h, k, r) {
  density <- function(t) exp((sin(t) * h * k - (h^2 + k^2) / 2) / cos(t)^2) / (2 * pi)
  pnorm(h) * pnorm(k) + integrate(density, 0, asin(r), rel.tol = 1e-10)$value
}
polychoric <- function(i, j) {
  counts <- table(x[, i], x[, j])
  cuts <- function(margin) c(-8, pmin(qnorm(cumsum(margin) / sum(margin)), 8))
  likelihood <- function(r) {
    corners <- outer(cuts(rowSums(counts)), cuts(colSums(counts)), Vectorize(bivariate), r = r)
    sum(counts * log(pmax(t(diff(t(diff(corners)))), 1e-14)))
  }
  optimize(likelihood, c(-0.999, 0.999), maximum = TRUE, tol = 1e-8)$maximum
}
R <- cor(x)
for (j in 2:ncol(x)) for (i in 1:(j - 1)) R[i, j] <- R[j, i] <- polychoric(i, j)
spectrum <- eigen(R, symmetric = TRUE)
if (min(spectrum$values) <= 0) R[] <- cov2cor(spectrum$vectors %*% (pmax(spectrum$values, 0.01) * t(spectrum$vectors)))
report("correlation", R)
{% elif result.dataset.kind == "data" %}
R <- cor(x, method = {{ options.correlation }})
{% else %}
R <- x
{% endif %}
n <- {{ result.source.cases }}
p <- ncol(R)
spectrum <- eigen(R, symmetric = TRUE)
real <- seq_len({{ result.source.rank }})
report("eigenvalues", shares(spectrum$values[real], p))
inverse <- spectrum$vectors[, real, drop = FALSE] %*% (t(spectrum$vectors[, real, drop = FALSE]) / spectrum$values[real])
{% if result.source.regular %}
apart <- row(R) != col(R)
chi2 <- -(n - 1 - (2 * p + 5) / 6) * sum(log(spectrum$values))
report("adequacy", cbind(
  kmo = sum(R[apart]^2) / sum(R[apart]^2 + cov2cor(inverse)[apart]^2),
  chi2 = chi2, df = p * (p - 1) / 2, p = pchisq(chi2, p * (p - 1) / 2, lower.tail = FALSE)
))
{% endif %}
{{ _("Parallel analysis draws random numbers, so it is not repeated: k is the report's number of factors.") | comment }}

{% if options.extraction == "ml" %}
model <- factanal(covmat = R, factors = k, n.obs = n, rotation = "none", control = list(opt = list(factr = 1e3, maxit = 10000)))
A <- unclass(model$loadings)
uniqueness <- model$uniquenesses
{% else %}
axes <- function(uniqueness) {
  found <- eigen(R - diag(uniqueness, p), symmetric = TRUE)
  found$vectors[, 1:k, drop = FALSE] %*% diag(sqrt(pmax(found$values[1:k], 0)), k)
}
{% if options.extraction == "pc" %}
uniqueness <- 0
{% elif result.source.regular %}
uniqueness <- 1 / diag(inverse)
{% else %}
uniqueness <- 1 - apply(abs(R - diag(p)), 1, max)
{% endif %}
{% if options.extraction == "paf" %}
for (iteration in 1:10000) {
  earlier <- uniqueness
  uniqueness <- pmax(1 - rowSums(axes(uniqueness)^2), 0)
  if (max(abs(uniqueness - earlier)) < 1e-9) break
}
{% elif options.extraction == "minres" %}
misfit <- function(uniqueness) tcrossprod(axes(uniqueness)) + diag(uniqueness) - R
uniqueness <- optim(
  pmax(uniqueness, 0.005), function(u) sum(misfit(u)^2) / 2, function(u) diag(misfit(u)), method = "L-BFGS-B",
  lower = 0.005, upper = 1, control = list(parscale = rep(0.01, p), factr = 10, maxit = 10000)
)$par
{% endif %}
A <- axes(uniqueness)
{% endif %}
rownames(A) <- colnames(R)

turn <- diag(k)
{% if result.is_rotated %}
{% if options.normalize %}
B <- A / pmax(sqrt(rowSums(A^2)), 1e-8)
{% else %}
B <- A
{% endif %}
{{ _("Each pair of factors is turned by its best angle. The weight 1 gives varimax, as varimax(A, eps = 1e-14) does; 0 gives quartimax, and k / 2 equamax.") | comment }}
weight <- {{ {"quartimax": 0, "equamax": result.count / 2}.get(options.rotation, 1) }}
pairs <- combn(k, 2)
for (pass in 1:5000) {
  widest <- 0
  for (column in order((colSums(pairs) - 2) %% k)) {
    pair <- pairs[, column]
    w <- drop(B %*% turn[, pair] %*% c(1, 1i))^2
    angle <- Arg(sum(w^2) - weight / p * sum(w)^2) / 4
    turn[, pair] <- turn[, pair] %*% matrix(c(cos(angle), sin(angle), -sin(angle), cos(angle)), 2)
    widest <- max(widest, abs(angle))
  }
  if (widest < 1e-9) break
}
{% if options.rotation == "promax" %}
V <- A %*% turn
U <- qr.solve(V, V * abs(V)^3)
turn <- turn %*% U %*% diag(sqrt(rowSums(solve(U)^2)))
{% elif options.rotation == "oblimin" %}
{{ _("This step needs the package {name}.", name="GPArotation") | comment }}
tries <- lapply(list(diag(k), turn), function(start) GPArotation::oblimin(B, start, eps = 1e-6, maxit = 5000))
turn <- t(solve(tries[[which.min(sapply(tries, function(try) tail(try$Table[, 2], 1)))]]$Th))
{% endif %}
{% endif %}
explained <- function(turn) colSums((A %*% turn) * (A %*% t(solve(turn))))
turn <- turn[, order(-round(explained(turn), 10)), drop = FALSE]
turn <- turn %*% diag(signs_of(A %*% turn) * flips, k)
L <- by_axis(A %*% turn)
Phi <- by_axis(solve(crossprod(turn)))
{% if options.sort %}
rows <- order(max.col(abs(L), "first"), -apply(abs(L), 1, max))
{% else %}
rows <- 1:p
{% endif %}
report("loadings", L[rows, , drop = FALSE])
{% if result.is_oblique %}
report("structure", (L %*% Phi)[rows, ])
report("factor_correlations", Phi)
{% endif %}
report("variance", cbind(variance = explained(turn), percent = 100 * explained(turn) / p))
report("communalities", cbind(communality = rowSums(A^2), uniqueness = 1 - rowSums(A^2)))
residual <- R - tcrossprod(A)
report("residual", residual)
rmsr <- sqrt(mean(residual[upper.tri(residual)]^2))
{% if none not in result.fit["p"] %}
ratio <- solve(tcrossprod(A) + diag(uniqueness), R)
chi2 <- (n - 1 - (2 * p + 5) / 6 - 2 * k / 3) * (sum(diag(ratio)) - c(determinant(ratio)$modulus) - p)
df <- ((p - k)^2 - p - k) / 2
report("fit", cbind(
  chi2 = chi2, df = df, p = pchisq(chi2, df, lower.tail = FALSE),
  rmsea = sqrt(max(chi2 - df, 0) / (df * (n - 1))), rmsr = rmsr
))
{% else %}
report("fit", cbind(rmsr = rmsr))
{% endif %}
W <- inverse %*% L %*% Phi
rownames(W) <- colnames(R)
report("score_coefficients", W[rows, , drop = FALSE])
{% if result.dataset.kind == "data" %}
{% if options.correlation == "spearman" %}
report("scores", scale(apply(x, 2, rank)) %*% W)
{% else %}
report("scores", scale(x) %*% W)
{% endif %}
cronbach <- function(factor, S) {
  own <- max.col(abs(L), "first") == factor & abs(L[, factor]) >= 0.3
  S <- (S * tcrossprod(sign(L[, factor])))[own, own]
  if (sum(own) > 1) sum(own) / (sum(own) - 1) * (1 - sum(diag(S)) / sum(S)) else NA
}
report("reliability", cbind(alpha = sapply(1:k, cronbach, cov(x)), standardized_alpha = sapply(1:k, cronbach, R)))
{% endif %}
