// Matrices of all shapes, cut from one. In Python, m(columns, rows) cuts it and column(M) is M[x], clamped.
#include "cases.glsl"

void cases() {
    mat4 m = mat4(2, 7, 1, 8, 3, 1, 4, 1, 5, 9, 2, 6, 0, 3, 5, 8) * float(ONE);
    vec4 w = vec4(1, x, -2, 3);
    SHOW(mat2(m) * w.xy); // m(2, 2) @ w[:2]
    SHOW(mat2x3(m) * w.xy); // m(2, 3) @ w[:2]
    SHOW(mat3x4(m) * w.xyz); // m(3, 4) @ w[:3]
    SHOW(mat4x2(m) * w); // m(4, 2) @ w
    SHOW(w.xy * mat3x2(m)); // w[:2] @ m(3, 2)
    SHOW(w.xyz * mat4x3(m)); // w[:3] @ m(4, 3)
    SHOW(w * mat2x4(m)); // w @ m(2, 4)
    SHOW((mat2x3(m) * mat4x2(m))[x]); // column(m(2, 3) @ m(4, 2))
    SHOW((mat4x2(m) * mat3x4(m))[x]); // column(m(4, 2) @ m(3, 4))
    SHOW((mat3x4(m) * mat2x3(m))[x]); // column(m(3, 4) @ m(2, 3))
    SHOW((m * transpose(m))[x]); // column(m(4, 4) @ m(4, 4).T)
    SHOW(transpose(mat2x4(m))[x]); // column(m(2, 4).T)
    SHOW(transpose(mat4x3(m))[x]); // column(m(4, 3).T)
    SHOW(outerProduct(w.xyz, w.wy)[x]); // column(outer(w[:3], [3, x]))
    SHOW(outerProduct(w.xy, w)[x]); // column(outer(w[:2], w))
    SHOW(matrixCompMult(mat3x2(m), mat3x2(m) + 1.)[x]); // column(m(3, 2) * (m(3, 2) + 1))
    SHOW((1. - -mat3(m) / 2. + 12. / (mat3(m) + mat3(m)))[x]); // column(1 + m(3, 3) / 2 + 6 / m(3, 3))
    SHOW(vec3(determinant(mat2(m)), determinant(mat3(m)), determinant(m))); // [det(m(n, n)) for n in (2, 3, 4)]
    SHOW(inverse(mat2(m))[x]); // column(inv(m(2, 2)))
    SHOW(inverse(mat3(m))[x]); // column(inv(m(3, 3)))
    SHOW(inverse(m)[x]); // column(inv(m(4, 4)))
    SHOW(mat4(mat2(m))[x]); // [[2, 7, 0, 0], [3, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 1]][x]
    SHOW(mat3x2(f)[x]); // f * (x == 0), f * (x == 1)
    SHOW(vec4(mat2(w.wz, x, 9))); // 3, -2, x, 9
    SHOW(vec2(mat2(w) == mat2(1, 2, -2, 3), mat2(w) != mat2(1, 3, -2, 3))); // x == 2, x != 3

    vec4 turned = w;
    turned.zx *= mat2(m);
    SHOW(turned); // -5, x, 3, 3
    mat2 changed = mat2(m);
    changed *= changed, changed[x & 1][x / 2] = 0., changed++;
    SHOW(vec4(changed)); // [1 if k == [0, 2, 1, 3, 1][x] else a for k, a in enumerate([26, 22, 10, 23])]
}
