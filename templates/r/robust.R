{% set method = result.options.robust %}
{% set scaled = result.options.matrix == "correlation" %}
{% if method in ("robpca", "rapca", "mcd", "mve", "s") %}
{{ _("The nearest method in the package rrcov. Its random starts, robust scales and corrections for small samples are its own, so its numbers are close to the report's but not equal.") | comment }}
if (requireNamespace("rrcov", quietly = TRUE)) {
  set.seed(1)
{% if scaled %}
  prepared <- scale(active, apply(active, 2, median), apply(active, 2, mad))
{% else %}
  prepared <- active
{% endif %}
{% if method == "robpca" %}
  robust <- try(rrcov::PcaHubert(prepared, k = k, kmax = max(k, 10)))
{% elif method == "rapca" %}
  pursued <- rrcov::PcaProj(prepared, k = k, method = "qn", update = FALSE)
  print(which(!pursued@flag))
  robust <- try(rrcov::PcaClassic(prepared[pursued@flag, , drop = FALSE], k = k))
{% else %}
  control <- {% if method == "mve" %}rrcov::CovControlMve(){% elif method == "s" %}rrcov::CovControlSest(){% else %}rrcov::CovControlMcd(){% endif %}

{% if scaled %}
  prepared <- scale(active, FALSE, sqrt(diag(rrcov::restimate(control, active)@cov)))
{% endif %}
  robust <- try(rrcov::PcaCov(prepared, k = k, cov.control = control))
{% endif %}
  if (!inherits(robust, "try-error")) {
    print(robust@eigenvalues)
    print(robust@loadings)
{% if method != "rapca" %}
    print(which(!robust@flag))
{% endif %}
  }
} else {
  message({{ _("To compare the robust components, install the package rrcov.") }})
}
{% elif method == "m" and not result.options.weights and result.spectrum.rank == result.active.p %}
covariance <- MASS::cov.trob(active, nu = 5, maxit = 10000, tol = 1e-12)$cov
values <- eigen({% if scaled %}cov2cor(covariance){% else %}covariance{% endif %})$values
report("eigenvalues", cbind(
  eigenvalue = values, percent = 100 * values / sum(values),
  cumulative = cumsum(values), cumulative_percent = 100 * cumsum(values) / sum(values)
))
{% else %}
{{ _("Components by {--robust} {method} have no equal in R or its package rrcov, so they are not repeated here.", method=method) | comment }}
{% endif %}
