load("@env//:defs.bzl", "PREFIX")

exports_files(["measure.sh"])

RESULTS = [
    "//data:cdf.h5",
    "//data:ladder.h5",
]

# The program is a source and not a tool, so that it is not built a second time.
genrule(
    name = "paper",
    srcs = RESULTS + [
        "paper.typ",
        "//:rungs",
    ],
    outs = ["paper.pdf"],
    cmd = "PATH=%s/bin:$$PATH $(location typeset.sh) $(location //:rungs) $(location paper.typ) $@ %s" % (
        PREFIX,
        " ".join(["$(location %s)" % file for file in RESULTS]),
    ),
    tools = ["typeset.sh"],
)
