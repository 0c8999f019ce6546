"""`./build.sh bench [NAME ...]`. docs/performance.md gives the method and the figures."""
