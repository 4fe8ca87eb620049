# Copied into ICPC packages, around programs that speak another protocol.
ASSETS += importer/export/icpc/adapter-build.sh importer/export/icpc/adapter-run.sh
