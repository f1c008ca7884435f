// Does little but allocate. Arguments: the rounds, and how many blocks stay alive.
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

int main(int, char **arguments) {
  long rounds = std::atol(arguments[1]);
  long alive = std::atol(arguments[2]);
  std::vector<void *> blocks(alive);
  std::map<long, std::string> names;
  for (long round = 0; round < rounds; round++) {
    std::free(blocks[round % alive]);
    blocks[round % alive] = std::malloc(16 + round % 200);
    names[round % 64] = std::string(40, 'x');
    names.erase((round + 32) % 64);
  }
}
