package dev.ranksum.instrument.events;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Finds the strongly connected parts of a graph, by Tarjan's way and without recursion. */
final class Knots {
  static class Node {
    final List<Node> next = new ArrayList<>(2);

    /** The nodes that it both reaches and is reached from, itself among them. */
    List<Node> knot = List.of();

    private int index;
    private int lowest;
    private int followed;
  }

  private Knots() {}

  /** Those of the part of the graph that has only some of its nodes. */
  static List<List<Node>> among(List<? extends Node> nodes, Predicate<Node> included) {
    for (Node node : nodes) {
      node.index = 0;
      node.followed = 0;
      node.knot = List.of();
    }
    List<List<Node>> knots = new ArrayList<>();
    Deque<Node> path = new ArrayDeque<>();
    Deque<Node> unassigned = new ArrayDeque<>();
    int count = 0;
    for (Node start : nodes) {
      if (start.index == 0 && included.test(start)) {
        path.push(start);
      }
      while (!path.isEmpty()) {
        Node node = path.getFirst();
        if (node.index == 0) {
          node.index = ++count;
          node.lowest = count;
          unassigned.push(node);
        }
        if (node.followed == node.next.size()) {
          path.pop();
          if (node.lowest == node.index) {
            knots.add(tie(node, unassigned));
          }
          continue;
        }
        Node next = node.next.get(node.followed);
        if (included.test(next) && next.index == 0) {
          path.push(next);
        } else {
          node.followed++;
          if (included.test(next) && next.knot.isEmpty()) {
            node.lowest = Math.min(node.lowest, next.lowest);
          }
        }
      }
    }
    return knots;
  }

  private static List<Node> tie(Node first, Deque<Node> unassigned) {
    List<Node> knot = new ArrayList<>();
    while (first.knot.isEmpty()) {
      Node node = unassigned.pop();
      knot.add(node);
      node.knot = knot;
    }
    return knot;
  }
}
