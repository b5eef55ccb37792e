// Only its presence counts: it tells the release.
