#include "cli/measure/bench/bench.h"

int main(int argc, char** argv) { return farfield::cli::runProgram(argc, argv, farfield::cli::addBenchCommand); }
