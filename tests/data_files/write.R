# Run in this folder. The files `saved/*/calc_*` are others of them, opened in LibreOffice Calc and saved as CSV.
runs <- data.frame(
  model = c("small \"net\"", "large", "mid"), errors = c(31, 1200, 7), note = NA,
  loss = c(0.125, 0.375, 12.5), passed = c(TRUE, FALSE, TRUE)
)
write.table(runs, "saved/same/r.txt")
write.table(runs, "saved/same/r_empty_cells.txt", na = "")
write.table(runs, "saved/same/r_decimal_commas.txt", dec = ",")
write.table(runs, "saved/same/r_unquoted.tsv", sep = "\t", quote = FALSE)
write.csv(runs, "saved/same/r.csv")
write.csv2(runs, "saved/same/r_semicolons.csv")
write.table(runs[2:5], "saved/same/r.tsv", sep = "\t")
