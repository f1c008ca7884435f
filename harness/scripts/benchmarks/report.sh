# shellcheck shell=bash
# Rendering the report of a very large profile, against reading that profile, in a 512 MB heap.

for side in 0 1; do
  mkdir "side$side"
  awk -v side="$side" 'BEGIN {
    srand(side)
    for (rank = 0; rank < 10000; rank++) {
      file = "side" side "/profile." rank ".0.0"
      rows = ""
      sum = 1000
      for (region = 1; region < 1000; region++) {
        time = int((1 + rand() / 20 + (side && rank == 1234 && region == 7) * 50) * (region < 20 ? 100000 : 1000))
        sum += time
        rows = rows sprintf("\"solver::stage_%03d\" %d 0 %d %d 0 GROUP=\"TAU_USER\"\n", region, 100 + side * (region == 7), time, time)
      }
      printf "1000 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls #\n" >file
      printf "\".TAU application\" 1 999 1000 %.0f 0 GROUP=\"TAU_DEFAULT\"\n%s0 aggregates\n", sum, rows >file
      close(file)
    }
  }'
done

large() {
  RANKSUM_JAVA_OPTS=-Xmx512m "${home:?}/ranksum" "$@"
}

large compare side0 side1 >/dev/null || [ $? -eq 1 ]
race "large show side0; large show side1" "large report"
ratio "Rendering 10,000 ranks x 1,000 regions, against reading both profiles" 1 0 1
row "That case's page, against 2 MB" "$(wc -c <reports/latest/cases/compare.html) / 1000" 2000 kB 1
