exports_files(["measure.sh"])
