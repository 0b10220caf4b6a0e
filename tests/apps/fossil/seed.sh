# Makes the repository $1, with the current folder as its check-out.
fossil init "$1" --admin-user keeper --project-name "Weather Station" --date-override 2025-01-01
fossil open "$1"
fossil user new swarm swarm@example.com swarm-pass-1
fossil user new other other@example.com swarm-pass-2
fossil user capabilities swarm bcefhijkmnortw
fossil user capabilities other chjnor
fossil user capabilities nobody ''
fossil user capabilities anonymous ''
fossil sql <<'SQL'
REPLACE INTO config (name, value, mtime) VALUES
  ('search-tkt', 1, now()), ('search-wiki', 1, now()), ('search-technote', 1, now()), ('search-ci', 1, now()),
  ('auto-hyperlink', 0, now()), ('timeline-default-style', 'v', now()), ('backoffice-disable', 1, now());
INSERT INTO reportfmt (owner, title, mtime, cols, sqlcode)
SELECT 'swarm', column1 || ' tickets', now(), '', 'SELECT substr(tkt_uuid, 1, 10) AS "#", title, type, severity, priority'
  || ' FROM ticket WHERE status = ' || quote(column1) FROM (VALUES ('Open'), ('Fixed'), ('Closed'), ('Deferred'));
SQL

parts=(Barometer Anemometer Thermometer Logger Display Antenna)
troubles=("drifts at night" "stops after a reboot" "needs a manual" "drains the battery" "reports twice")
types=(Code_Defect Incident Documentation Feature_Request Build_Problem)
states=(Open Open Fixed Review Closed Deferred Open)
severities=(Critical Severe Important Minor)
priorities=(Immediate High Medium Low)
n=0 day=0
for part in "${parts[@]}"; do
  for kind in "${!troubles[@]}"; do
    n=$((n + 1))
    fossil ticket add title "$part ${troubles[kind]}" type "${types[kind]}" status "${states[n % 7]}" \
      severity "${severities[n % 4]}" priority "${priorities[n / 2 % 4]}" resolution Open foundin "1.$((n % 9))" \
      icomment "Seen at station $n." mimetype text/plain login swarm --user-override swarm
  done
  echo "How to mount, wire and clean the ${part,,}." | fossil wiki create "$part guide" -M markdown --user swarm
  echo "The ${part,,} was checked against the reference." |
    fossil wiki create "$part calibrated" -M markdown --user swarm --technote "2025-03-$((n / 5 + 10)) 09:00:00" \
      --technote-tags calibration
  for step in Add Tune Test Document Simplify Repair Extend Calibrate Shrink Release; do
    day=$((day + 1))
    echo "$step" >> "${part,,}.txt"
    fossil add "${part,,}.txt"
    fossil commit -m "$step the ${part,,} driver" --user swarm --no-warnings \
      --date-override "$(date -d "2025-01-01 + $day days" +%F) 12:00:00"
  done
done
echo "Firmware and notes for a network of weather stations." | fossil wiki create "Weather Station" -M markdown --user swarm
fossil close
