{% set method = result.options.robust %}
{% set scaled = result.options.matrix == "correlation" %}
{% if method in ("robpca", "rapca", "mcd") %}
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
{% elif scaled %}
  robust <- try(rrcov::PcaCov(scale(active, FALSE, sqrt(diag(rrcov::CovMcd(active)@cov))), k = k))
{% else %}
  robust <- try(rrcov::PcaCov(prepared, k = k))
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
{% else %}
{{ _("Components by {--robust} {method} have no equal in R or its package rrcov, so they are not repeated here.", method=method) | comment }}
{% endif %}
