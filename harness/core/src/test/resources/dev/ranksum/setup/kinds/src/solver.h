enum { CELLS = 20000, STEPS = 10 };

double *new_field(void);
void relax(double *u);

void check_answer(void);
void run_mesh(void);
void run_tally(void);
void run_halo(int rank);
void run_sweep(int rank);
