"""Rungs has no Java, so no JDK gets a BUILD file."""

JDK_BUILD_TEMPLATE = ""
