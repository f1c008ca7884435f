description: Nothing moves
tags: [quick]
