#pragma once

#include "base/random.h"
#include "geometry/solid/triangle_query.h"

namespace sunder {

/// Draws random points inside a prepared mesh, in grid units. It keeps its memory between calls.
///
/// Throwing points at the bounding box would hardly ever hit a chair or a leaf. So it draws chords through the matter
/// instead, and spreads the points along those, at a cost that does not depend on how thin the matter is.
class MatterSampler {
public:
    /// `count` points of even density.
    void uniform(const Kernels& kernels, const PreparedData& mesh, u32 count, Random& random, Buffer<DVec3>& out);

    /// Where points gather, in grid units. Their density at a distance r goes as 1 / (r (r + radius)³).
    struct Focus {
        DVec3 impact;
        double radius;
        double reach;         ///< There are none beyond this.
        double least_volume;  ///< There are fewer if each would have less matter than this.
    };

    /// Up to `count` points, or none if it finds too little matter within reach to draw them from.
    void around(const Kernels& kernels, const PreparedData& mesh, const Focus& focus, u32 count, Random& random,
                Buffer<DVec3>& out);

private:
    struct Ray {
        DVec3 origin, direction;
    };

    /// A stretch of a ray, in a measure of distance along which points are to be even.
    struct Chord {
        Ray ray;
        double from, to;
    };

    struct Crossing {
        double distance;
        u32 triangle;
        bool leaves;
    };

    void add_inward_chord(const Kernels& kernels, const PreparedData& mesh, Random& random);
    double add_chords_from(const Kernels& kernels, const PreparedData& mesh, const Ray& ray, const Focus& focus);
    void find_crossings(const Kernels& kernels, const PreparedData& mesh, const Ray& ray);
    void add_chord(const Chord& chord);
    void clear_chords();
    bool has_chords_for(u32 count) const;

    template <class Distance>
    void spread(u32 count, Random& random, Distance distance_at, Buffer<DVec3>& out) const;

    TriangleQuery query_;
    Buffer<Crossing> crossings_;
    Buffer<Chord> chords_;
    double total_ = 0;
    double total_of_squares_ = 0;
};

}  // namespace sunder
