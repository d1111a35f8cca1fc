#!/usr/bin/env bash
# Validates the Compose and Prometheus files. It starts nothing.
set -euo pipefail
cd "$(dirname "$0")/../deploy"

for overlays in "" "cluster" "tls" "cluster tls"; do
  files=(-f compose.yaml)
  for overlay in $overlays; do files+=(-f "compose.$overlay.yaml"); done
  docker-compose "${files[@]}" config --quiet
done

# The token that a whole check would look for exists only in a running deployment.
promtool check config --syntax-only prometheus/prometheus.yml prometheus/prometheus.tls.yml
promtool check rules prometheus/alerts.yml

# The dashboard's queries must parse as rules would.
python3 -c '
import json
panels = json.load(open("grafana/dashboards/lyceum.json"))["panels"]
rules = [{"record": f"panel{each['"'id'"']}", "expr": each["targets"][0]["expr"]} for each in panels]
print(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))
' | promtool check rules /dev/stdin
