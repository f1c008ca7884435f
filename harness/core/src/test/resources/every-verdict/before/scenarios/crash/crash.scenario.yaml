description: It exits with an error
command: . ./run.txt
