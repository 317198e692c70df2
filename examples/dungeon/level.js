/** Digs pillared rooms, each joined to the one before, and returns them with a test for floor. */
export function digLevel(cols, rows, random) {
  const floor = new Set();
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  function dig(x0, y0, x1, y1) {
    for (let y = Math.min(y0, y1); y <= Math.max(y0, y1); y++) {
      for (let x = Math.min(x0, x1); x <= Math.max(x0, x1); x++) floor.add(`${x} ${y}`);
    }
  }

  const rooms = [];
  for (let attempt = 0; attempt < 400; attempt++) {
    const [reachX, reachY] = [between(3, 6), between(3, 4)];
    const [x, y] = [between(reachX + 1, cols - reachX - 2), between(reachY + 1, rows - reachY - 2)];
    const touches = (room) =>
      Math.abs(room.x - x) < room.reachX + reachX + 3 && Math.abs(room.y - y) < room.reachY + reachY + 3;
    if (rooms.some(touches)) continue;
    dig(x - reachX, y - reachY, x + reachX, y + reachY);
    for (const dx of [-2, 2]) for (const dy of [-2, 2]) floor.delete(`${x + dx} ${y + dy}`);
    rooms.push({ x, y, reachX, reachY });
  }
  for (const [index, room] of rooms.entries()) {
    const distance = ({ x, y }) => Math.hypot(x - room.x, y - room.y);
    const [nearest = room] = rooms.slice(0, index).sort((a, b) => distance(a) - distance(b));
    dig(room.x, room.y, nearest.x, room.y);
    dig(nearest.x, room.y, nearest.x, nearest.y);
  }
  return { rooms, isFloor: (x, y) => floor.has(`${x} ${y}`) };
}
