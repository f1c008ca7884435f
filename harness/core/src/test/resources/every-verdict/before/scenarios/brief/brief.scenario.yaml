description: Too few repetitions
repetitions: 2
