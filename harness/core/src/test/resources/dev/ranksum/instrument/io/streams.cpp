#include <fstream>
#include <string>

int main() {
  std::ofstream out("data");
  for (int i = 0; i < 50; i++) {
    out << "line " << i << std::endl;
  }
  out << std::string(20000, 'x');
  out.close();
  std::ifstream in("data");
  for (std::string word; in >> word;) {
  }
}
