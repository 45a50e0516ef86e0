exports_files(glob(["*.h5"]))
