# Writes the R files beside it: Rscript make.R
towns <- data.frame(
  a = c(1.5, 2.5, 4, 0.5), b = c(20L, 10L, 30L, 60L), c = c(3, 7, 5, 4),
  size = factor(c("large", "small", "large", "small"), levels = c("small", "large")),
  day = as.Date("2024-01-01") + 0:3,
  row.names = c("Praha", "Brno", "Łódź", "Nový Jičín")
)
gaps <- data.frame(a = c(1, NA, 3, 4), b = c(2L, 5L, NA, 9L), ok = c(TRUE, NA, FALSE, TRUE), word = c("p", NA, "p", "q"))
numbers <- as.matrix(towns[1:3])
distances <- dist(numbers)
remark <- "not a table"
saveRDS(towns, "towns.rds")
series <- ts(numbers, start = 2020)
double <- function(x) 2 * x
fit <- lm(a ~ b, towns)
save(remark, double, fit, towns, gaps, numbers, distances, series, file = "workspace.RData", compress = "xz")
crossed <- table(c("p", "p", "p", "q", "q"), c("u", "u", "v", "v", "v"))
scaled <- data.frame(a = c(1, 3, 5), b = c(9, 2, 4))
scaled$z <- scale(scaled$a)
threefold <- as.table(array(1:8, c(2, 2, 2), list(A = c("a", "b"), B = c("c", "d"), C = c("e", "f"))))
save(crossed, scaled, threefold, file = "tables.RData")
