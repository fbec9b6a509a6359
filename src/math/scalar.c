// Eigenvectors and angles from arithmetic and square roots alone, which every machine rounds alike.
#include "math/scalar.h"

// Jacobi's method: each turn about an axis clears the product of the other two.
void kl_diagonalize(Symmetric matrix, Vec3 *values, Quat *axes) {
  double diagonal[3] = {matrix.xx, matrix.yy, matrix.zz}, product[3] = {matrix.yz, matrix.xz, matrix.xy};
  Quat rotation = identity();
  for (int turn = 0, idle = 0; turn < 48 && idle < 3; turn++) {
    int axis = turn % 3, p = (axis + 1) % 3, q = (axis + 2) % 3;
    idle++;
    if (product[axis] * product[axis] <= 1e-16 * diagonal[p] * diagonal[q]) continue;
    idle = 0;
    double cotangent = (diagonal[p] - diagonal[q]) / (2 * product[axis]); // of twice the angle
    double tangent = (cotangent < 0 ? -1 : 1) / (__builtin_fabs(cotangent) + __builtin_sqrt(cotangent * cotangent + 1));
    double cosine = 1 / __builtin_sqrt(tangent * tangent + 1), sine = tangent * cosine;
    diagonal[p] += tangent * product[axis];
    diagonal[q] -= tangent * product[axis];
    double with_p = product[q], with_q = product[p];
    product[axis] = 0;
    product[q] = cosine * with_p + sine * with_q;
    product[p] = cosine * with_q - sine * with_p;
    float half_tangent = (float)(sine / (1 + cosine));
    Quat about = {axis == 0 ? half_tangent : 0, axis == 1 ? half_tangent : 0, axis == 2 ? half_tangent : 0, 1};
    rotation = normalize(compose(rotation, about));
  }
  *values = vec3((float)diagonal[0], (float)diagonal[1], (float)diagonal[2]);
  *axes = snap4(rotation);
}

// For a point in the first quadrant. Halves the angle four times, after which a short series is enough.
static double angle_of(double x, double y) {
  for (int i = 0; i < 4; i++) x += __builtin_sqrt(x * x + y * y);
  double tangent = y / x, square = tangent * tangent;
  return 16 * tangent * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square * (1.0 / 7 - square / 9))));
}

Vec3 kl_rotation_vector(Quat rotation) {
  KeelPos axis = pos_from(rotation.w < 0 ? negate(xyz(rotation)) : xyz(rotation));
  double sine = pos_length(axis);
  return sine == 0 ? zero3() : pos_narrow(pos_scale(axis, 2 * angle_of(absolute(rotation.w), sine) / sine));
}

Quat kl_rotation_by(Vec3 turn) {
  int halvings = 0;
  for (; dot(turn, turn) > 0.25f && halvings < 128; halvings++) turn = scale(turn, 0.5f);
  Quat rotation = small_rotation(turn);
  while (halvings--) rotation = normalize(compose(rotation, rotation));
  return rotation;
}
