# Usage: Rscript bnlearn_search.R TABLE bic|bdeu
# Prints the score and the CPU seconds of hill climbing with 20 restarts of 10 perturbations.
suppressMessages(library(bnlearn))
arguments <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(arguments[1], colClasses = "factor", na.strings = "", check.names = FALSE)
# bnlearn refuses a column with one value, which adds nothing to either score.
rows <- rows[, sapply(rows, nlevels) > 1]
criterion <- if (arguments[2] == "bic") "bic" else "bde"
set.seed(1)
spent <- system.time(graph <- hc(rows, score = criterion, restart = 20, perturb = 10))
cat(sprintf("%.2f %.4f\n", score(graph, rows, type = criterion), spent[[1]] + spent[[2]]))
